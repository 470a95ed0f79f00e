if (process.argv[2] !== 'prepare') throw new Error('Unknown task');
